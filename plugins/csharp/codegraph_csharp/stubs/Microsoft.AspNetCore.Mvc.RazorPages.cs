using System.Security.Claims;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc;
namespace Microsoft.AspNetCore.Mvc.RazorPages;

class PageModel { HttpContext HttpContext; HttpRequest Request; HttpResponse Response; ClaimsPrincipal User; IUrlHelper Url; }
