import java.io.Serializable;
import java.util.ArrayList;

enum Level { LOW }

class Setting implements Serializable {}

class Settings extends ArrayList<Setting> {
    void label() {}

    void use(Level level, Setting setting) {
        level.label(); // unresolved: label; never: Level.java::Settings.label
        setting.label(); // unresolved: label
        level.name(); // external: java.lang.Enum.name
        trimToSize(); // external: java.util.ArrayList.trimToSize
    }
}
