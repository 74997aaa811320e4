// The benchmark's pages, as a Blazor Server app.

using Peer.Site;

var builder = WebApplication.CreateBuilder(args);
// Otherwise every request would be logged.
builder.Logging.SetMinimumLevel(LogLevel.Error);
builder.Services.AddRazorComponents().AddInteractiveServerComponents();

var app = builder.Build();
app.UseStaticFiles();
app.UseAntiforgery();
app.MapRazorComponents<App>().AddInteractiveServerRenderMode();

await app.StartAsync();
Console.WriteLine($"Blazor is at {app.Urls.First()}");
await app.WaitForShutdownAsync();
