using Microsoft.AspNetCore.Mvc.RazorPages;

namespace Library.Pages;

public class FaqModel : PageModel
{
    public Task OnGetAsync() => Task.CompletedTask;
}
