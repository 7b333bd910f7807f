// One instance of a mesh. Textures are laid on in world space, so neighbouring solids match.
uniform mat4 u_view_projection;
uniform mat4 u_shadow_matrix;
uniform float u_shadow_offset;

in vec3 a_position;
in vec3 a_normal;
in float a_turn;
in mat4 i_model;
in vec4 i_color;  // rgb, gloss
in vec4 i_rim;    // rgb, texture repeats in a unit or, below zero, how far the mesh is swollen

struct Corner {
    vec3 position;
    vec3 normal;
    vec3 on_shadow_map;
    vec2 uv;
};

Corner placed_corner() {
    mat3 basis = mat3(i_model);
    vec3 squared_scale = vec3(dot(basis[0], basis[0]), dot(basis[1], basis[1]), dot(basis[2], basis[2]));
    // A thing that has shrunk to nothing must divide by no zero, and normalize none.
    vec3 normal = basis * (a_normal / max(squared_scale, 1e-12));
    normal *= inversesqrt(max(dot(normal, normal), 1e-12));
    vec3 position = (i_model * vec4(a_position, 1.0)).xyz + normal * max(0.0, -i_rim.w);
    vec3 on_shadow_map = (u_shadow_matrix * vec4(position + normal * u_shadow_offset, 1.0)).xyz * 0.5 + 0.5;

    vec3 facing = abs(normal);
    vec3 spread = position * i_rim.w;
    vec2 uv;
    if (facing.y > 0.7) {
        uv = spread.xz + 0.5;
    } else if (a_turn >= 0.0) {
        uv = vec2(a_turn * max(1.0, round(6.283 * sqrt(squared_scale.x) * i_rim.w)), spread.y);
    } else {
        uv = facing.x > facing.z ? spread.zy : spread.xy;
    }
    return Corner(position, normal, on_shadow_map, uv);
}
