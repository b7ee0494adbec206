using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;

namespace Site;

[Route("rest/[controller]"), Authorize]
public abstract class Resource<T> : ControllerBase
{
    [HttpGet("{id}")]
    public virtual T Find(int id) => default;

    [HttpDelete("{id}")]
    public void Remove(int id) {}
}

public class PetsController : Resource<string>
{
    public override string Find(int id) => "pet";

    [HttpGet, HttpHead, AllowAnonymous]
    public string List() => "pets";

    [HttpPost("~/adopt"), HttpPost("[action]")]
    public Task AdoptAsync() => Task.CompletedTask;

    [AcceptVerbs("PUT", "PATCH", Route = "{id}")]
    public void Change(int id) {}

    public void Anything() {}
    public static void Shared() {}
    protected void Helper() {}
}

[Route("one"), Route("two/[action]")]
public partial class TwinController : ControllerBase
{
    [Route("x"), Route("y"), HttpPut]
    public void Both() {}

    [HttpGet("z"), HttpPost]
    public void Mixed() {}
}

public partial class TwinController
{
    [HttpGet("part"), ActionName("Renamed"), Staff]
    public void Part() {}
}

[ApiController]
public class PlainController
{
    [HttpGet("/plain")]
    public string Get() => "plain";
}

public class HomeController : Controller
{
    public string Index() => "home";

    [HttpPost, Authorize]
    public string Save() => "saved";

    [NonAction]
    public void Skipped() {}
}

[Area("Admin"), Authorize]
public class UsersController : Controller
{
    [HttpGet]
    public string Index() => "users";
}

public class StaffAttribute : AuthorizeAttribute {}
