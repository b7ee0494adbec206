from typing import Self

from sqlalchemy import ScalarResult, Select
from sqlalchemy import select as select
from sqlalchemy.orm import Session as _Session

class SQLModel:
    @classmethod
    def from_orm(cls, *args, **kwargs) -> Self: ...
    @classmethod
    def model_validate(cls, *args, **kwargs) -> Self: ...

class Session(_Session):
    def exec[Row](self, statement: Select[Row], **kwargs) -> ScalarResult[Row]: ...
