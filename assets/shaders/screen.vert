// One triangle that covers the screen, as far away as can be.
in vec2 a_corner;

out vec2 v_at;

void main() {
    v_at = a_corner;
    gl_Position = vec4(a_corner, 0.999999, 1.0);
}
