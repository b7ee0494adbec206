package org.sample;

import static org.lib.Checks.verify; // external: org.lib.Checks.verify
import static org.sample.text.Lines.*;
import static org.sample.text.Words.LIMIT; // imports: org/sample/text/Words.java::Words.LIMIT
import static org.sample.text.Words.trim; // imports: org/sample/text/Words.java::Words.trim

import Model.Sub.Page;
import java.util.*;
import org.lib.Screen;
import org.other.*;
import org.sample.text.*;
import org.sample.text.Gone; // unresolved: Gone

class Main extends Screen {
    void run(String text) {
        trim(text); // calls: org/sample/text/Words.java::Words.trim; never: org/sample/text/Lines.java::Lines.trim
        wrap(text); // calls: org/sample/text/Lines.java::Lines.wrap
        Words.pad(text); // calls: org/sample/text/Words.java::Words.pad
        org.sample.text.Lines.trim(text); // calls: org/sample/text/Lines.java::Lines.trim
        Page.print(); // calls: Model/Sub/Page.java::Page.print
        verify(LIMIT); // external: org.lib.Checks.verify; references: org/sample/text/Words.java::Words.LIMIT
        text.trim(); // external: java.lang.String.trim; never: org/sample/text/Words.java::Words.trim
        finish(); // external: org.lib.Screen.finish
    }
}
