import lombok.*;
import lombok.extern.slf4j.Slf4j;

@Data
@Builder
@Slf4j
class Account {
    private Owner owner;
    private boolean active;
    private String code;

    String getCode() {
        return code;
    }

    void use(Account other) {
        other.getOwner().greet(); // calls: Account.java::Account.owner; calls: Account.java::Owner.greet
        other.isActive(); // calls: Account.java::Account.active
        other.setActive(true); // calls: Account.java::Account.active
        other.getCode(); // calls: Account.java::Account.getCode; never: Account.java::Account.code
        val built = Account.builder().code("a").build(); // calls: Account.java::Account.code
        built.use(this); // calls: Account.java::Account.use
        log.info("used"); // external: org.slf4j.Logger.info
    }
}

class Owner {
    private boolean active;

    void greet() {
        isActive(); // unresolved: isActive
    }
}
