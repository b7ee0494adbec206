import static org.mockito.Mockito.*;

import com.google.common.collect.ImmutableList;
import org.springframework.data.jpa.repository.JpaRepository;

interface Orders extends JpaRepository<Order, Long> {
    void cancel();
}

class Order {
    void cancel() {}

    void use(Orders orders, ImmutableList<Order> all) {
        orders.findById(1L).orElseThrow().cancel(); // calls: Orders.java::Order.cancel; never: Orders.java::Orders.cancel
        all.get(0).cancel(); // calls: Orders.java::Order.cancel
        verify(orders).cancel(); // calls: Orders.java::Orders.cancel; never: Orders.java::Order.cancel
        doNothing().when(mock(Order.class)).cancel(); // calls: Orders.java::Order.cancel
    }
}
