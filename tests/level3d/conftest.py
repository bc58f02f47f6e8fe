import pytest

from mapkit.level3d import placing


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch, request):
    """Drawing is most of an import's time, and goes with the square of the picture's side."""
    if "full_size" not in request.node.name:
        monkeypatch.setattr(placing, "LONGEST_SIDE", 900)
