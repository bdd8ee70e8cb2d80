"""Fast, constant-time lattice cryptography.

The schemes follow pyca/cryptography's names, and the toolkit follows numpy's habits.
"""

import typing as _typing

from . import estimate as estimate
from . import hpke as hpke
from ._quincunx import *
from ._quincunx import __version__ as __version__
from ._quincunx import load_private_key as load_private_key
from ._quincunx import load_public_key as load_public_key
from ._results import Encapsulation as Encapsulation
from ._results import NewHopeResponse as NewHopeResponse
from ._serialization import BestAvailableEncryption as BestAvailableEncryption
from ._serialization import Encoding as Encoding
from ._serialization import NoEncryption as NoEncryption
from ._serialization import PrivateFormat as PrivateFormat
from ._serialization import PublicFormat as PublicFormat
from ._verdicts import Verdicts as Verdicts

# The names in pyca/cryptography. Each reads both encodings.
load_pem_private_key = load_der_private_key = load_private_key
load_pem_public_key = load_der_public_key = load_public_key

# Type checkers read the imports instead.
if not _typing.TYPE_CHECKING:
    __all__ = [name for name in dir() if not name.startswith("_")]
    # Pickles and help() then name no private module, so those modules are free to change.
    for _name in __all__:
        if getattr(globals()[_name], "__module__", __name__) != __name__:
            globals()[_name].__module__ = __name__
