from sqlalchemy import ScalarResult, Select
from sqlalchemy.ext.asyncio import AsyncSession as _AsyncSession

class AsyncSession(_AsyncSession):
    async def exec[Row](self, statement: Select[Row], **kwargs) -> ScalarResult[Row]: ...
