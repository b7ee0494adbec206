using System.Security.Claims;
using Microsoft.AspNetCore.Http;
namespace Microsoft.AspNetCore.Mvc;

class ControllerBase { HttpContext HttpContext; HttpRequest Request; HttpResponse Response; ClaimsPrincipal User; IUrlHelper Url; ModelStateDictionary ModelState; }
class Controller : ControllerBase { ViewResult View(params object[] a); PartialViewResult PartialView(params object[] a); }
interface IUrlHelper {}
interface IActionResult {}
class ActionResult : IActionResult {} class ViewResult : ActionResult {} class PartialViewResult : ActionResult {}
sealed class ActionResult<T> { T Value; ActionResult Result; static implicit operator ActionResult<T>(object value); }
