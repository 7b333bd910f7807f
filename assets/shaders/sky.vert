// One rectangle that covers the screen, as far away as can be.
uniform mat4 u_to_world;

in vec2 a_corner;

out vec3 v_way;

void main() {
    v_way = (u_to_world * vec4(a_corner, 1.0, 1.0)).xyz;
    gl_Position = vec4(a_corner, 0.999999, 1.0);
}
