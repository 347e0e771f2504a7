module gems

go 1.26.0
