import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.*;
import java.util.function.*;

class Shop {
    interface Visitor<T> {
        void visit(T item);
    }

    static class Order {
        Buyer buyer() { return null; }
        List<Buyer> guests() { return null; }
        String name() { return ""; }
    }

    static class Buyer {
        Buyer() {}
        Buyer(Order order) {}
        String name() { return ""; }
    }

    void each(Visitor<Order> visitor) {
        visitor.visit(null); // calls: Shop.java::Shop.Visitor.visit; possible: Shop.java::Shop.ship
    }

    void ship(Order order) {}

    Function<Order, String> namer() {
        return order -> order.name(); // calls: Shop.java::Shop.Order.name; never: Shop.java::Shop.Buyer.name
    }

    void run(List<Order> orders, Map<Order, Buyer> buyers) {
        each(order -> order.name()); // calls: Shop.java::Shop.Order.name
        each(this::ship); // references: Shop.java::Shop.ship; never: Shop.java::Shop.ship
        buyers.forEach((order, buyer) -> buyer.name()); // calls: Shop.java::Shop.Buyer.name; never: Shop.java::Shop.Order.name
        orders.stream()
            .map(order -> order.buyer()) // calls: Shop.java::Shop.Order.buyer
            .forEach(buyer -> buyer.name()); // calls: Shop.java::Shop.Buyer.name
        orders.stream().map(Order::buyer).collect(toList()).get(0).name(); // calls: Shop.java::Shop.Buyer.name
        orders.stream().map(Buyer::new).findFirst().get().name(); // calls: Shop.java::Shop.Buyer.name
        orders.stream().flatMap(order -> order.guests().stream()).forEach(guest -> guest.name()); // calls: Shop.java::Shop.Buyer.name
        orders.sort(Comparator.comparing(order -> order.name())); // calls: Shop.java::Shop.Order.name
        orders.stream()
            .collect(groupingBy(order -> order.buyer())) // calls: Shop.java::Shop.Order.buyer
            .forEach((buyer, theirs) -> theirs.get(0).name()); // calls: Shop.java::Shop.Order.name
        Optional.of(new Order()).map(Order::buyer).ifPresent(buyer -> buyer.name()); // calls: Shop.java::Shop.Buyer.name
        Consumer<Buyer> greet = buyer -> buyer.name(); // calls: Shop.java::Shop.Buyer.name
        for (var entry : buyers.entrySet()) {
            entry.getValue().name(); // calls: Shop.java::Shop.Buyer.name
        }
    }
}
