"""The stated limits on files. Each is above what a laptop user brings; input past one is refused quickly."""

MAX_MODEL_BYTES = 2 * 1024**3
MAX_UNPACKED_BYTES = 4 * 1024**3
# How long a native library may take over its first parse of a model before it is taken to hang.
NATIVE_PARSE_SECONDS = 120

MAX_TABLE_BYTES = 4 * 1024**3
MAX_ROWS = 20_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000
