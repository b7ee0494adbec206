import org.lib.Widget;

class Outer {
    static class Node {
        void visit() {}
    }

    class Inner extends Widget {
        void run() {
            refresh(); // calls: Outer.java::Outer.refresh
            repaint(); // external: org.lib.Widget.repaint; never: Node.java::Node.repaint
            new Node().visit(); // calls: Outer.java::Outer.Node.visit; never: Node.java::Node.visit
        }
    }

    enum Kind {
        Node;

        void walk(Node node) {
            node.visit(); // calls: Outer.java::Outer.Node.visit
            Node.walk(node); // calls: Outer.java::Outer.Kind.walk
        }
    }

    void refresh() {}

    void build(Outer other, Node captured) {
        other.new Inner().run(); // calls: Outer.java::Outer.Inner; calls: Outer.java::Outer.Inner.run
        class Local {
            void refresh() {
                captured.visit(); // calls: Outer.java::Outer.Node.visit
            }
        }
        new Local().refresh(); // calls: Outer.java::Outer.build.Local.refresh; never: Outer.java::Outer.refresh
    }
}
