from typing import Callable, Optional, Type
