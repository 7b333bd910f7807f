import contextlib
import subprocess

from tests.support.needs import need, need_root


@contextlib.contextmanager
def small_disk(folder):
    """Mounts 2 MB there. Yields a function that fills it up, and returns the file with which it did."""
    need("mount")
    need_root("mount a small disk")

    def fill():
        with contextlib.suppress(OSError):
            (folder / "filler").write_bytes(bytes(4 << 20))
        return folder / "filler"

    folder.mkdir(exist_ok=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "none", folder], check=True)
    try:
        yield fill
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
