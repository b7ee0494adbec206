"""The frameworks and libraries that the Rust plugin knows."""

from codegraph_rust.frameworks.actix import ACTIX
from codegraph_rust.frameworks.axum import AXUM
from codegraph_rust.frameworks.databases import DIESEL, SQLX
from codegraph_rust.frameworks.libraries import LIBRARIES
from codegraph_rust.frameworks.standard import STANDARD

FRAMEWORKS = (STANDARD, AXUM, ACTIX, SQLX, DIESEL, *LIBRARIES)
