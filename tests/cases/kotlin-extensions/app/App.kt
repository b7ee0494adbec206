package app

import outside.Widget
import text.*

fun Widget.flash() {}

class Printer {
    private fun Node.print() = size()  // calls: text/Text.kt::size(Node)

    fun run(node: Node, leaf: Leaf, widget: Widget, button: outside.Button) {
        leaf.size()  // calls: text/Text.kt::size(Leaf); never: text/Text.kt::size(Node); never: other/Other.kt::size
        node.draw()  // calls: text/Text.kt::Node.draw; never: text/Text.kt::draw(Node)
        node.draw(2)  // calls: text/Text.kt::draw(Node,Int)
        listOf(leaf).show()  // calls: text/Text.kt::show(List)
        listOf("a").show()  // calls: text/Text.kt::show(List)#2
        node.parent.print()  // references: text/Text.kt::parent; calls: app/App.kt::Printer.print
        node beside leaf  // calls: text/Text.kt::beside
        (node + node)[0].size()  // calls: text/Text.kt::plus; calls: text/Text.kt::get; calls: text/Text.kt::size(Leaf)
        node.hidden()  // unresolved: hidden
        widget.flash()  // calls: app/App.kt::flash
        button.flash()  // possible: app/App.kt::flash
    }
}
