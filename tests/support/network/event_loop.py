import asyncio

from fpschess.wiring.runtime.network_thread import new_event_loop


def run_async(work):
    """On the loop that the game uses, which on Windows is not asyncio's usual one."""
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        return runner.run(work)
