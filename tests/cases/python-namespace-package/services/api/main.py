import acme.billing.tax  # imports: libs/billing/lib/acme/billing/tax.py
import logging
from acme.billing import tax as levy
from alembic import op


def total():
    acme.billing.tax.rate()  # calls: libs/billing/lib/acme/billing/tax.py::rate; never: alembic/env.py::rate
    levy.rate()  # calls: libs/billing/lib/acme/billing/tax.py::rate
    op.execute("")  # external: alembic.op.execute
    logging.getLogger().info("")  # external: logging.Logger.info; never: logging/__init__.py::getLogger
