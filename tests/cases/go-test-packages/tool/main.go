package main

func Add() {}
