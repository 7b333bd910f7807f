// Unlit and see-through: marks on the board, tracers, sparks, the ring. The patterns are those of scene.Pattern.
in vec3 v_local;
flat in vec4 v_color;
flat in int v_pattern;

out vec4 pixel;

void main() {
    float radius = length(v_local.xz);
    float soft = fwidth(v_local.x) + fwidth(v_local.z) + 1e-4;
    float cover = 1.0;
    if (v_pattern == 1) {
        cover = clamp((1.0 - radius) / soft, 0.0, 1.0);
    } else if (v_pattern == 2) {
        cover = clamp((0.09 - abs(radius - 0.89)) / soft * 1.5, 0.0, 1.0);
    } else if (v_pattern == 3) {
        cover = 1.0 - smoothstep(0.0, 1.0, radius);
    } else if (v_pattern == 4) {
        cover = 0.4 + 0.6 * clamp((max(abs(v_local.x), abs(v_local.z)) - 0.88) / soft * 2.0, 0.0, 1.0);
    } else if (v_pattern == 5) {
        cover = (1.0 - v_local.y) * (1.0 - v_local.y) * (0.75 + 0.25 * step(0.5, fract(v_local.y * 14.0)));
    } else if (v_pattern == 6) {  // stripes, so that it does not rest on colour
        cover = 0.55 + 0.35 * clamp(sin((v_local.x + v_local.z) * 11.0) / (soft * 11.0) + 0.5, 0.0, 1.0);
    } else if (v_pattern == 7) {
        float course = v_local.z * 3.0;
        vec2 joint = abs(fract(vec2(v_local.x * 2.0 + 0.5 * floor(course), course)) - 0.5);
        cover = 0.35 + 0.65 * step(0.45, max(joint.x - 0.02, joint.y));
    }
    pixel = vec4(v_color.rgb, v_color.a * cover);
}
