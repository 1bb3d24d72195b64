"""`cardlib lab` ends when it is told to, whatever it is doing."""

from servers import Server
from stopping import stop_while_reading


def test_it_stops_in_the_middle_of_reading_files(tmp_path):
    with Server(["lab", "--folder", "."], tmp_path) as server:
        assert stop_while_reading(server, "api/contents/en?token=test") == 0
