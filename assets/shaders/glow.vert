uniform mat4 u_view_projection;

in vec3 a_position;
in mat4 i_model;
in vec4 i_color;
in vec4 i_rim;  // x is the pattern

out vec3 v_local;
flat out vec4 v_color;
flat out int v_pattern;

void main() {
    v_local = a_position;
    v_color = i_color;
    v_pattern = int(i_rim.x);
    gl_Position = u_view_projection * i_model * vec4(a_position, 1.0);
}
