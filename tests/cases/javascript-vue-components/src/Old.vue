<template>
  <div @click="submit"> <!-- calls: src/Old.vue::Old.submit -->
    <line-item :item="first" /> <!-- calls: src/ItemRow.vue::ItemRow; references: src/Old.vue::Old.first -->
    {{ first.price() | shout }} <!-- calls: src/shop.ts::Item.price; references: src/Old.vue::Old.shout -->
    <b @click="close" :title="label"></b> <!-- calls: src/Old.vue::Old.close; references: src/Old.vue::Old.label -->
  </div>
</template>

<script>
import LineItem from "./ItemRow.vue";
import Row from "./ItemRow.vue";
import audit from "./audit";
import { Item } from "./shop";

export default {
  components: { LineItem, Other: Row },
  mixins: [audit],
  props: { label: { type: String, default: "" } },
  setup() {
    function close() {}
    return { close };
  },
  data: () => ({ held: new Item() }),
  computed: {
    first() { return this.held; },
  },
  filters: { shout: (text) => text },
  watch: { label: "submit" }, // possible: src/Old.vue::Old.submit
  mounted() { // possible: src/Old.vue::Old.mounted
    this.submit(); // calls: src/Old.vue::Old.submit
  },
  methods: {
    submit() {
      this.audit(); // calls: src/audit.js::default.methods.audit
    },
  },
};
</script>
