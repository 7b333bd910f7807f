// A textured surface with no gloss, for a slow machine. All that can be is worked out at the corners,
// and the pixels read no uniform: a software renderer fetches each anew for every few pixels.
#include "light.glsl"
#include "instance.glsl"

out vec3 v_shadow;
out vec2 v_uv;
out vec3 v_key;
out vec3 v_around;
out vec3 v_from_middle;  // in radii of the pool
out vec3 v_to_eye;       // in distances of the fog
out vec2 v_footing;
flat out vec3 v_fog;

void main() {
    Corner corner = placed_corner();
    v_shadow = corner.on_shadow_map;
    v_uv = corner.uv;
    v_key = i_color.rgb * u_key_light * max(dot(corner.normal, u_to_key), 0.0);
    v_around = i_color.rgb * light_around(corner.normal);
    v_from_middle = corner.position * sqrt(u_falloff.x);
    v_to_eye = (u_eye - corner.position) * sqrt(u_fog.a);
    v_footing = footing_of(corner.position, corner.normal);
    v_fog = u_fog.rgb;
    gl_Position = u_view_projection * vec4(corner.position, 1.0);
}
