"""What both encoders need of FFmpeg: a container, and filters for pictures."""

import contextlib
from collections.abc import Iterator
from fractions import Fraction
from typing import IO

import av
from av.container import OutputContainer
from av.filter import Graph
from av.filter.context import FilterContext
from av.video.format import VideoFormat


@contextlib.contextmanager
def open_container(file: IO[bytes], kind: str, **options: str) -> Iterator[OutputContainer]:
    container = av.open(file, "w", kind, container_options=options)
    try:
        yield container
    except BaseException:
        with contextlib.suppress(av.FFmpegError, OSError):  # on a full disk this would hide the cause
            container.close()
        raise
    container.close()


def add_source(graph: Graph, size: tuple[int, int], pixel_format: str) -> FilterContext:
    return graph.add_buffer(
        width=size[0], height=size[1], format=VideoFormat(pixel_format), time_base=Fraction(1)
    )


def chain(size: tuple[int, int], pixel_format: str, *filters: tuple[str, str]) -> Graph:
    """For pictures of that size and format. Each filter is a name and its arguments."""
    graph = Graph()
    source = add_source(graph, size, pixel_format)
    graph.link_nodes(source, *(graph.add(*each) for each in filters), graph.add("buffersink")).configure()
    return graph
