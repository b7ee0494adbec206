using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Shop;

class Decoy { public void Save() {} public void Ship() {} }
class Item { public Owner Owner { get; set; } public int Count; public void Ship() {} }
class Owner { public void Save() {} }
record Line(Item Item, int Amount);
class Shelf : IDisposable
{
    public Owner this[int at] => null;
    public Item this[string code] => null;
    public event Action<Item> Changed;
    public void Dispose() => Changed?.Invoke(null); // possible: A.cs::A.Handle
}
class Base(Owner owner) { protected Owner Keeper => owner; }
static class Extensions
{
    public static T Checked<T>(this T value) where T : Item => value;
    extension(Item item) { public Owner Buyer => item.Owner; }
}

class A(Owner boss) : Base(boss) // calls: A.cs::Base.Base
{
    Task<Item> Load() => null;
    (Item item, Owner owner) Both() => (new(), new()); // calls: A.cs::Item
    void Handle(Item item) {}

    async Task Main(List<Item> items, Dictionary<string, Item> byCode, Line line, object any)
    {
        boss.Save(); // calls: A.cs::Owner.Save; never: A.cs::Decoy.Save
        Keeper.Save(); // calls: A.cs::Owner.Save; references: A.cs::Base.Keeper
        (await Load().ConfigureAwait(false)).Ship(); // calls: A.cs::Item.Ship
        items.Where(each => each.Count > 0).Select(each => each.Owner).First().Save(); // calls: A.cs::Owner.Save
        items.Count(each => each.Checked() != null); // calls: A.cs::Extensions.Checked; external: System.Linq.Enumerable.Count
        items.GroupBy(each => each.Owner).First().Key.Save(); // calls: A.cs::Owner.Save
        items.Select(each => new { each.Owner, Whole = each }).First().Whole.Ship(); // calls: A.cs::Item.Ship
        var owners = from each in items let owner = each.Owner where each.Count > 1 select owner;
        owners.Last().Save(); // calls: A.cs::Owner.Save
        if (byCode.TryGetValue("a", out var found)) found.Ship(); // calls: A.cs::Item.Ship
        foreach (var (code, each) in byCode) each.Ship(); // calls: A.cs::Item.Ship
        Both().owner.Save(); // calls: A.cs::Owner.Save
        Both().Item1.Ship(); // calls: A.cs::Item.Ship
        var (first, _) = line;
        first.Buyer.Save(); // calls: A.cs::Owner.Save; references: A.cs::Extensions.Buyer
        (line with { Amount = 2 }).Item.Ship(); // calls: A.cs::Item.Ship; writes: A.cs::Line.Amount
        if (any is Item { Owner: { } keeper }) keeper.Save(); // calls: A.cs::Owner.Save; references: A.cs::Item.Owner
        var made = new Item { Owner = new() }; // writes: A.cs::Item.Owner; calls: A.cs::Owner
        using var shelf = new Shelf(); // possible: A.cs::Shelf.Dispose
        shelf["a"].Ship(); // calls: A.cs::Item.Ship
        shelf[0]?.Save(); // calls: A.cs::Owner.Save
        shelf.Changed += Handle; // references: A.cs::A.Handle
        Local().Save(); // calls: A.cs::A.Main.Local; calls: A.cs::Owner.Save
        Owner Local() => made.Owner ?? throw new InvalidOperationException();
        dynamic late = made;
        late.Ship(); // unresolved: Ship; never: A.cs::Item.Ship
#if FAST
        made.Ship(); // calls: A.cs::Item.Ship
#else
        made.Owner.Save(); // calls: A.cs::Owner.Save
#endif
    }
}
