uniform vec3 u_to_key;
uniform vec3 u_zenith;
uniform vec4 u_fog;

in vec3 v_way;

out vec4 pixel;

void main() {
    vec3 way = normalize(v_way);
    float sun = max(dot(way, u_to_key), 0.0);
    float halo = sun * sun; halo *= halo; halo *= halo;
    vec3 sky = mix(u_fog.rgb, u_zenith, sqrt(clamp(way.y * 1.3, 0.0, 1.0)));
    pixel = vec4(sky + vec3(0.5, 0.34, 0.14) * (0.6 * halo + 2.0 * smoothstep(0.9985, 0.9993, sun)), 1.0);
}
