import java.util.ArrayList;
import java.util.List;

class Store {
    static class Item { void save() {} }
    static class Draft { void save() {} }

    static class Box<T extends Item> { T get() { return null; } }
    static class Shelf extends ArrayList<Item> {}

    static class Builder<B extends Builder<B>> { B named() { return null; } }
    static class ItemBuilder extends Builder<ItemBuilder> { Item build() { return null; } }

    <T> T load(Class<T> type) { return null; }
    <T> T any() { return null; }

    <T extends Item> void use(T bounded, Box<?> unknown, Box raw, List<? extends Item> items, Shelf shelf) {
        bounded.save(); // calls: Store.java::Store.Item.save; never: Store.java::Store.Draft.save
        unknown.get().save(); // calls: Store.java::Store.Item.save
        raw.get().save(); // calls: Store.java::Store.Item.save
        items.get(0).save(); // calls: Store.java::Store.Item.save
        shelf.get(0).save(); // calls: Store.java::Store.Item.save
        load(Draft.class).save(); // calls: Store.java::Store.Draft.save; never: Store.java::Store.Item.save
        this.<Draft>any().save(); // calls: Store.java::Store.Draft.save
        new ItemBuilder().named().build(); // calls: Store.java::Store.ItemBuilder.build
        new ArrayList<>(items).get(0).save(); // calls: Store.java::Store.Item.save
    }
}
