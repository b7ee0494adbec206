from sqlalchemy import Select as Select
from sqlalchemy import select as select
