version: 1
title: What coroutines compile to
