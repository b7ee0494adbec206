<template>
  <template v-for="(each, n) in items" :key="n">
    <item-row :item="each" /> <!-- calls: src/ItemRow.vue::ItemRow -->
    <ItemRow ref="row" :item="each" is-new /> <!-- references: src/ItemRow.vue::Props.isNew; references: src/App.vue::row -->
    {{ money(each.price()) }} <!-- calls: src/shop.ts::money; calls: src/shop.ts::Item.price; never: src/shop.ts::Decoy.price -->
  </template>
  <button @click.prevent="save">reload()</button> <!-- calls: src/App.vue::save; never: src/shop.ts::reload -->
  <button v-on:click="save(); reload()" v-focus></button> <!-- calls: src/shop.ts::reload; references: src/App.vue::vFocus -->
  <Old v-slot="{ save }" label="a"> <!-- calls: src/Old.vue::Old; references: src/Old.vue::Old.label -->
    <a @click="save()"></a> <!-- never: src/App.vue::save -->
  </Old>
  <p v-pre><p>{{ save() }}</p></p> <!-- never: src/App.vue::save -->
  <component :is="ItemRow" /> <!-- calls: src/ItemRow.vue::ItemRow -->
  <app-icon /> <!-- calls: src/Icon.vue::Icon -->
  <Icon /> <!-- never: src/Icon.vue::Icon; unresolved: Icon -->
  <Later /> <!-- calls: src/App.vue::Later -->
</template>

<script setup lang="ts">
import { defineAsyncComponent, ref } from "vue";
import ItemRow from "./ItemRow.vue"; // imports: src/ItemRow.vue
import Old from "./Old";
import { money, reload, stock } from "./shop";

const Later = defineAsyncComponent(() => import("./Icon.vue")); // possible: src/Icon.vue::Icon
const items = ref(stock());
const row = ref<InstanceType<typeof ItemRow>>();
const vFocus = { mounted() {} };
function save() {
  items.value[0].price(); // calls: src/shop.ts::Item.price
  row.value.flash(); // calls: src/ItemRow.vue::flash
}
</script>
