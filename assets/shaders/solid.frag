// A warm key light with shadows, and a cool light from all around.
// The switches in capitals are compiled in, since a software renderer pays for both sides of a branch.
uniform vec3 u_eye;
uniform vec3 u_to_key;
uniform vec3 u_key_light;
uniform vec3 u_sky_light;
uniform vec3 u_ground_light;
uniform vec4 u_fog;       // rgb as shown, and thickness
uniform vec2 u_falloff;   // of the key light away from the middle; of the shade near the floor
uniform float u_shadow_texel;
uniform sampler2DShadow u_shadow;
uniform sampler2D u_texture;

in vec3 v_position;
in vec3 v_normal;
in vec3 v_shadow;
in vec2 v_uv;
flat in vec4 v_color;
flat in vec3 v_rim;

out vec4 pixel;

float lit_share() {
#if SHADOW_TAPS == 1
    return texture(u_shadow, v_shadow);
#else
    float sum = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        float angle = 2.39996 * float(tap);  // a sunflower's spiral covers a disc evenly
        vec2 offset = vec2(cos(angle), sin(angle)) * sqrt((float(tap) + 0.5) / float(SHADOW_TAPS));
        sum += texture(u_shadow, v_shadow + vec3(offset * u_shadow_texel, 0.0));
    }
    return sum / float(SHADOW_TAPS);
#endif
}

void main() {
    vec3 normal = normalize(v_normal);
    vec3 to_eye = u_eye - v_position;
    float distance_squared = dot(to_eye, to_eye);
    vec3 albedo = v_color.rgb;
#if TEXTURED
    vec3 texel = texture(u_texture, v_uv).rgb;
    albedo *= texel * texel;
#endif
    float spread = dot(v_position, v_position) * u_falloff.x;
    float pool = 1.0 / (1.0 + spread * spread);
    vec3 key = u_key_light * (lit_share() * (0.06 + 0.94 * pool));
    float open = 1.0 - 0.45 * pool * (1.0 - abs(normal.y)) * clamp(1.0 - abs(v_position.y) * u_falloff.y, 0.0, 1.0);
    vec3 around = mix(u_ground_light, u_sky_light, normal.y * 0.5 + 0.5) * open;
    vec3 light = albedo * (key * max(dot(normal, u_to_key), 0.0) + around);
#if GLOSSY
    to_eye *= inversesqrt(distance_squared);
    vec3 mirrored = reflect(-to_eye, normal);
    float edge = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    float glint = max(dot(mirrored, u_to_key), 0.0);
    glint *= glint; glint *= glint; glint *= glint;
    float sharp = glint * glint; sharp *= sharp; sharp *= sharp;
    // A made-up bright sky to mirror is what gives a black piece its outline.
    vec3 sky = u_sky_light * (0.25 + 1.6 * smoothstep(-0.1, 0.7, mirrored.y));
    light += v_color.a * (key * (0.3 * sharp + 0.025 * glint) + sky * (0.035 + 0.5 * edge * edge * edge));
    light += v_rim * (0.008 + edge * edge * edge);
#endif
    vec3 shown = sqrt(light * (1.0 + 0.12 * light) / (0.75 + light) * 1.12);
    float fog = distance_squared * u_fog.a;
    pixel = vec4(mix(shown, u_fog.rgb, fog / (1.0 + fog)), 1.0);
}
