// One instance of a mesh. Textures are laid on in world space, so neighbouring solids match.
#include "light.glsl"

uniform mat4 u_view_projection;
uniform mat4 u_shadow_matrix;
uniform float u_shadow_offset;

in vec3 a_position;
in vec3 a_normal;
in float a_turn;
in mat4 i_model;
in vec4 i_color;  // rgb, gloss
in vec4 i_rim;    // rgb, texture repeats in a unit or, below zero, how far the mesh is swollen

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
    mat3 basis = mat3(i_model);
    vec3 squared_scale = vec3(dot(basis[0], basis[0]), dot(basis[1], basis[1]), dot(basis[2], basis[2]));
    // A thing that has shrunk to nothing must divide by no zero, and normalize none.
    v_normal = basis * (a_normal / max(squared_scale, 1e-12));
    v_normal *= inversesqrt(max(dot(v_normal, v_normal), 1e-12));
    v_position = (i_model * vec4(a_position, 1.0)).xyz + v_normal * max(0.0, -i_rim.w);
    v_shadow = (u_shadow_matrix * vec4(v_position + v_normal * u_shadow_offset, 1.0)).xyz * 0.5 + 0.5;

    vec3 facing = abs(v_normal);
    vec3 spread = v_position * i_rim.w;
    if (facing.y > 0.7) {
        v_uv = spread.xz + 0.5;
    } else if (a_turn >= 0.0) {
        v_uv = vec2(a_turn * max(1.0, round(6.283 * sqrt(squared_scale.x) * i_rim.w)), spread.y);
    } else {
        v_uv = facing.x > facing.z ? spread.zy : spread.xy;
    }
    v_color = i_color;
    v_rim = i_rim.rgb;
#if LIT_AT_CORNERS
    v_shown = shown(v_position, v_normal, v_color, v_rim, lit_share(v_shadow));
#endif
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
