using System.Threading.Tasks;
using Microsoft.AspNetCore.Mvc.Testing;
using Xunit;

namespace Library.Tests;

public class BookTests(WebApplicationFactory<Program> factory) : IClassFixture<WebApplicationFactory<Program>>
{
    [Theory, InlineData(7)]
    public async Task Shows(int id) => await factory.CreateClient().GetAsync($"api/books/{id}");

    [Fact]
    public async Task IsHealthy() => await factory.CreateClient().GetAsync("/health");
}
