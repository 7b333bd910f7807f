#include "light.glsl"

uniform sampler2D u_texture;

in vec3 v_shadow;
in vec2 v_uv;
in vec3 v_key;
in vec3 v_around;
in vec3 v_from_middle;
in vec3 v_to_eye;
in vec2 v_footing;
flat in vec3 v_fog;

out vec4 pixel;

void main() {
    vec3 texel = texture(u_texture, v_uv).rgb;
    float pool = pool_at(dot(v_from_middle, v_from_middle));
    vec3 light = v_key * key_share(pool, lit_share(v_shadow)) + v_around * open_share(pool, v_footing);
    pixel = vec4(on_screen(texel * texel * light, v_fog, dot(v_to_eye, v_to_eye)), 1.0);
}
