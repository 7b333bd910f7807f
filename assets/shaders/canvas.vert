// One rectangle of the interface, in pixels from the top left.
// No output is `flat`: with one, Mesa's software renderer draws two triangles, and not one fast rectangle.
uniform vec2 u_size;

in vec2 a_corner;
in vec4 i_box;    // centre, half size
in vec4 i_atlas;  // the same, of its picture
in vec4 i_color;
in vec4 i_part;   // the part of it to draw: centre and half size, from its own centre
in vec4 i_shape;  // corner radius, outline width, angle, softness

out vec2 v_local;
out vec2 v_uv;
out vec2 v_half;
out vec4 v_color;
out vec4 v_shape;

void main() {
    v_half = i_box.zw;
    v_local = i_part.xy + a_corner * i_part.zw;
    v_uv = i_atlas.xy + i_atlas.zw * v_local / max(v_half, 1e-6);  // an empty bar has no width
    v_color = i_color;
    v_shape = i_shape;
    float c = cos(i_shape.z), s = sin(i_shape.z);
    vec2 at = i_box.xy + mat2(c, s, -s, c) * v_local;
    gl_Position = vec4((at / u_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
