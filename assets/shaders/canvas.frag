uniform sampler2D u_texture;

in vec2 v_local;
in vec2 v_uv;
in vec2 v_half;
in vec4 v_color;
in vec4 v_shape;

out vec4 pixel;

void main() {
    pixel = v_color;
#if SHAPED
    vec2 beyond = abs(v_local) - v_half + v_shape.x;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - v_shape.x;
    if (v_shape.y > 0.0) {
        outside = max(outside, -outside - v_shape.y);
    }
    pixel.a *= clamp(0.5 - outside / v_shape.w, 0.0, 1.0);
#endif
#if TEXTURED
    pixel.a *= texture(u_texture, v_uv).r;
#endif
}
