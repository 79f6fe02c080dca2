import sys
from pathlib import Path

# The build's modules import each other as a script's neighbours do.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
