#include "light.glsl"

uniform sampler2D u_texture;

in vec3 v_position;
in vec3 v_normal;
in vec3 v_shadow;
in vec2 v_uv;
flat in vec4 v_color;
flat in vec3 v_rim;
#if LIT_AT_CORNERS
in vec3 v_shown;
#endif

out vec4 pixel;

void main() {
#if LIT_AT_CORNERS
    pixel = vec4(v_shown, 1.0);
#if TEXTURED
    pixel.rgb *= texture(u_texture, v_uv).r;
#endif
#else
    vec4 color = v_color;
#if TEXTURED
    vec3 texel = texture(u_texture, v_uv).rgb;
    color.rgb *= texel * texel;
#endif
    pixel = vec4(shown(v_position, normalize(v_normal), color, v_rim, lit_share(v_shadow)), 1.0);
#endif
}
