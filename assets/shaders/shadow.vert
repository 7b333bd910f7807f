uniform mat4 u_shadow_matrix;

in vec3 a_position;
in mat4 i_model;

void main() {
    gl_Position = u_shadow_matrix * i_model * vec4(a_position, 1.0);
}
