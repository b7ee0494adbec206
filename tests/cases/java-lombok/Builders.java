import java.util.List;
import lombok.*;
import lombok.experimental.SuperBuilder;

@SuperBuilder
class Vehicle {
    int wheels;
}

@SuperBuilder
class Truck extends Vehicle {
    int load;

    void drive() {}
}

@Builder(builderMethodName = "draft", buildMethodName = "send", setterPrefix = "with")
class Letter {
    @Singular List<String> replies;
    String body;

    Letter(List<String> replies, String body) {}

    void read() {}

    static class LetterBuilder {
        LetterBuilder blank() {
            return withBody(""); // calls: Builders.java::Letter.body
        }
    }
}

@RequiredArgsConstructor(staticName = "of")
class Stamp {
    final int cents;

    @Builder
    static Letter letter(String text) { return null; }

    void lick() {}

    static void use() {
        Truck.builder().wheels(6).load(2).build().drive(); // calls: Builders.java::Vehicle.wheels; calls: Builders.java::Truck.drive
        Letter.draft().blank().withReply("no").clearReplies(); // calls: Builders.java::Letter.LetterBuilder.blank; calls: Builders.java::Letter.replies
        Letter.draft().send().read(); // calls: Builders.java::Letter.Letter; calls: Builders.java::Letter.read
        Stamp.of(5).lick(); // calls: Builders.java::Stamp.lick
        Stamp.builder().text("hi").build().read(); // calls: Builders.java::Stamp.letter; calls: Builders.java::Letter.read
    }
}
