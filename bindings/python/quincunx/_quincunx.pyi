from ._schemes import *
from ._toolkit import *

__version__: str
