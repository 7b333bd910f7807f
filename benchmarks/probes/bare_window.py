"""The baseline for the window: pygame and moderngl clearing 1280x720, and nothing else."""

import json
import os
import statistics
import time

import moderngl
import pygame

from benchmarks.harness.resident import resident_mb


def main() -> None:
    pygame.display.init()
    pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 0)
    window = pygame.Window("Bare", (1280, 720), opengl=True)
    context, stamps, cpu_ms = moderngl.create_context(), [], []
    for _ in range(200):
        start = time.thread_time()
        pygame.event.get()
        context.clear(0.2, 0.3, 0.4)
        cpu_ms.append((time.thread_time() - start) * 1000)
        window.flip()
        stamps.append(time.time())
    start_s, fps = (
        stamps[0] - float(os.environ["BENCH_STARTED"]),
        (len(stamps) - 1) / (stamps[-1] - stamps[0]),
    )
    print(
        json.dumps({"start_s": start_s, "fps": fps, "cpu_ms": statistics.median(cpu_ms), "mb": resident_mb()})
    )


if __name__ == "__main__":
    main()
