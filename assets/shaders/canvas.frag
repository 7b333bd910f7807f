uniform sampler2D u_texture;

in vec2 v_local;
in vec2 v_uv;
flat in vec2 v_half;
flat in vec4 v_color;
flat in vec4 v_shape;

out vec4 pixel;

void main() {
#if FLAT
    pixel = v_color;
#else
    vec2 beyond = abs(v_local) - v_half + v_shape.x;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - v_shape.x;
    if (v_shape.y > 0.0) {
        outside = max(outside, -outside - v_shape.y);
    }
    float cover = clamp(0.5 - outside / v_shape.w, 0.0, 1.0);
    pixel = vec4(v_color.rgb, v_color.a * cover * texture(u_texture, v_uv).r);
#endif
}
