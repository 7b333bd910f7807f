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

float lit_share(vec3 on_shadow_map) {
#if SHADOW_TAPS == 1
    return texture(u_shadow, on_shadow_map);
#else
    float sum = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        float angle = 2.39996 * float(tap);  // a sunflower's spiral covers a disc evenly
        vec2 offset = vec2(cos(angle), sin(angle)) * sqrt((float(tap) + 0.5) / float(SHADOW_TAPS));
        sum += texture(u_shadow, on_shadow_map + vec3(offset * u_shadow_texel, 0.0));
    }
    return sum / float(SHADOW_TAPS);
#endif
}

// `spread` is the square of the way from the middle, in radii of the key light's pool.
float pool_at(float spread) {
    return 1.0 / (1.0 + spread * spread);
}

float key_share(float pool, float lit) {
    return lit * (0.06 + 0.94 * pool);
}

vec3 light_around(vec3 normal) {
    return mix(u_ground_light, u_sky_light, normal.y * 0.5 + 0.5);
}

// How much a side darkens at the floor, and how far up through that shade the point is.
vec2 footing_of(vec3 position, vec3 normal) {
    return vec2(0.45 * (1.0 - abs(normal.y)), position.y * u_falloff.y);
}

float open_share(float pool, vec2 footing) {
    return 1.0 - pool * footing.x * clamp(1.0 - abs(footing.y), 0.0, 1.0);
}

vec3 on_screen(vec3 light, vec3 fog_color, float fog) {
    return mix(sqrt(light * (1.0 + 0.12 * light) / (0.75 + light) * 1.12), fog_color, fog / (1.0 + fog));
}

// The colour on the screen of a point of a surface. `color` is rgb and gloss.
vec3 shown(vec3 position, vec3 normal, vec4 color, vec3 rim, float lit) {
    vec3 to_eye = u_eye - position;
    float distance_squared = dot(to_eye, to_eye);
    float pool = pool_at(dot(position, position) * u_falloff.x);
    vec3 key = u_key_light * key_share(pool, lit);
    vec3 around = light_around(normal) * open_share(pool, footing_of(position, normal));
    vec3 light = color.rgb * (key * max(dot(normal, u_to_key), 0.0) + around);
    to_eye *= inversesqrt(max(distance_squared, 1e-12));
    vec3 mirrored = reflect(-to_eye, normal);
    float edge = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    float glint = max(dot(mirrored, u_to_key), 0.0);
    glint *= glint; glint *= glint; glint *= glint;
    float sharp = glint * glint; sharp *= sharp; sharp *= sharp;
    // A made-up bright sky to mirror is what gives a black piece its outline.
    vec3 sky = u_sky_light * (0.25 + 1.6 * smoothstep(-0.1, 0.7, mirrored.y));
    light += color.a * (key * (0.3 * sharp + 0.025 * glint) + sky * (0.035 + 0.5 * edge * edge * edge));
    light += rim * (0.008 + edge * edge * edge);
    return on_screen(light, u_fog.rgb, distance_squared * u_fog.a);
}
