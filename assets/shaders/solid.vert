#include "light.glsl"
#include "instance.glsl"

out vec3 v_position;
out vec3 v_normal;
out vec3 v_shadow;
out vec2 v_uv;
flat out vec4 v_color;
flat out vec3 v_rim;
#if LIT_AT_CORNERS
out vec3 v_shown;
#endif

void main() {
    Corner corner = placed_corner();
    v_position = corner.position;
    v_normal = corner.normal;
    v_shadow = corner.on_shadow_map;
    v_uv = corner.uv;
    v_color = i_color;
    v_rim = i_rim.rgb;
#if LIT_AT_CORNERS
    v_shown = shown(v_position, v_normal, v_color, v_rim, lit_share(v_shadow));
#endif
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
