"""A class under `cardlib serve --results`: its file, its pupils' routes and its teacher's."""
