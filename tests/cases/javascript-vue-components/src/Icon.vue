<template><i></i></template>
