using Microsoft.AspNetCore.Mvc;

public class StatusController : ControllerBase
{
    [HttpGet("status"), Microsoft.AspNetCore.Authorization.Authorize]
    public string Status() => "up";
}
