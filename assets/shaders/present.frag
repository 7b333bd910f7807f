// Stretches the scene's picture over the window.
uniform sampler2D u_texture;

in vec2 v_at;

out vec4 pixel;

void main() {
    pixel = texture(u_texture, v_at);
}
