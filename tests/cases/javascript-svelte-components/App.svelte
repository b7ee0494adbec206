<script lang="ts">
  import Old, { preload } from "./Old.svelte";
  import Row from "./Row.svelte";
  import { Item, chosen, load, tooltip } from "./shop";

  let items = $state<Item[]>([]);
  function pick() {}
  preload(); // calls: Old.svelte::preload
</script>

{#each items as item, n (item.price())} <!-- calls: shop.ts::Item.price -->
  {@const same = item}
  <Row {item} onpick={pick} /> <!-- calls: Row.svelte::Row; references: Row.svelte::Props.item -->
  {#if n < 1 && same.price()} <!-- calls: shop.ts::Item.price -->
    {@render cell(item)} <!-- calls: App.svelte::App.cell -->
  {:else if $chosen.price()} <!-- calls: shop.ts::Item.price; references: shop.ts::chosen -->
    pick() <!-- never: App.svelte::pick -->
  {/if}
{/each}
{#await load()}
  <Old label="wait" /> <!-- calls: Old.svelte::Old; references: Old.svelte::label -->
{:then loaded}
  {loaded.price()} <!-- calls: shop.ts::Item.price -->
{/await}
<svelte:component this={Old} /> <!-- calls: Old.svelte::Old -->
<button on:click|once={pick} use:tooltip></button> <!-- calls: App.svelte::pick; calls: shop.ts::tooltip -->
{#snippet cell(of: Item)}
  {of.price()} <!-- calls: shop.ts::Item.price -->
{/snippet}
