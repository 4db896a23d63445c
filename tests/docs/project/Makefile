ported: app.cpp
	$(CXX) -fsycl -O2 $< -o $@
